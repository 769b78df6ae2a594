// Whether an address works only on one machine or one network.

const LOCAL_HOSTS = [
  /^(0|10|127)\.[\d.]+$/,
  /^(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$/,
  // Carrier-grade NAT, 100.64.0.0/10, which Tailscale uses too.
  /^100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.[\d.]+$/,
  /^\[(::1?\]|f[cd][\da-f]{2}:|fe[89a-f][\da-f]:)/,
  /^[^.[]+$/,
  /\.(local|localhost|localdomain|lan|home|home\.arpa|internal|intranet|private|corp|test)$/,
];

/** False is no promise: a firewall may still stand before a public address. */
export function isLocal(address: string) {
  const host = new URL(address).hostname.replace(/\.$/, "");
  return LOCAL_HOSTS.some((pattern) => pattern.test(host));
}
