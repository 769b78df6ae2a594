// Recovering from a file of the page that did not load.

/**
 * Has `boot.ts` load the page again, once the server answers. A browser does not ask twice for a
 * module that has failed, and after an upgrade the server no longer has the old ones.
 */
export const reloadWhenPossible = () => dispatchEvent(new Event("race24:unloaded"));

/** For a file that the page can do without. A reload would empty its forms. */
export const reloadIfUpgraded = () => dispatchEvent(new Event("race24:outdated"));
