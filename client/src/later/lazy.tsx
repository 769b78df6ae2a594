// Fetches the two parts of the page that the first screen does not need, and draws from them.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { loadAllPhrases, t } from "../lang/i18n.ts";
import { reloadWhenPossible } from "../net/reloading.ts";
import { addModes } from "../room/mode.ts";
import { loading, problem, reloadButton, type View } from "../ui/parts.tsx";

function Unloaded() {
  useEffect(() => void reloadWhenPossible(), []);
  return (
    <div class="narrow unloaded-part">
      {problem(t("load.retrying"))}
      {reloadButton()}
    </div>
  );
}

/** One of the two parts. It is fetched once, when something first needs it. */
function part<Exports>(fetch: () => Promise<Exports>) {
  const loaded = signal<Exports | "failed" | null>(null);
  let coming: Promise<Exports> | undefined;

  function load() {
    if (coming) return coming;
    coming = fetch();
    coming.then(
      (exports) => (loaded.value = exports),
      () => (loaded.value = "failed"),
    );
    return coming;
  }

  /** Stands for a component of this part, and says so until that has come. */
  function component<Props extends object>(pick: (exports: Exports) => (props: Props) => View) {
    let Loaded: ((props: Props) => View) | undefined;
    return (props: Props): View => {
      load();
      if (!loaded.value) return loading();
      if (loaded.value === "failed") return <Unloaded />;
      Loaded ??= pick(loaded.value);
      return <Loaded {...props} />;
    };
  }

  /** Null until the part has come. Asking does not fetch it. */
  const ready = () => (loaded.value === "failed" ? null : loaded.value);

  return { load, component, ready };
}

export const forPlayers = part(async () => {
  const [exports] = await Promise.all([import("./for-players.ts"), loadAllPhrases()]);
  addModes(exports.MODES);
  return exports;
});

export const forHosts = part(
  async () => (await Promise.all([forPlayers.load(), import("./for-hosts.ts")]))[1],
);
