import assert from "node:assert/strict";
import { test } from "vitest";
import { dayOf, endOf } from "../src/classroom/term/days.ts";
import { isLocal } from "../src/classroom/term/reach.ts";

test("an address that works on one network only is known for one", () => {
  const local = `localhost 127.0.0.1 10.1.2.3 172.16.0.1 172.31.9.9 192.168.1.20 169.254.3.4 100.64.0.1
    100.127.0.1 [::1] [fd12::1] [fe80::1] maths-pc Laptop.local. pi.lan box.home.arpa a.internal`;
  const open = `race24.example.org 10.example.org local.example.org 172.32.0.1 100.128.0.1 100.63.0.1
    203.0.113.5 [2001:db8::1] [fd::1] milan.it`;
  const judged = (hosts: string, as: boolean) =>
    hosts.split(/\s+/).filter((host) => isLocal(`http://${host}:2424/maths/`) === as);
  assert.deepEqual([judged(local, false), judged(open, true)], [[], []]);
});

test("a week on ends at local midnight, also across a change of the clocks", () => {
  process.env.TZ = "America/New_York";
  const day = dayOf(Date.parse("2026-03-06T04:30Z"), 7);
  assert.equal(day, "2026-03-12");
  assert.equal(endOf(day), Date.parse("2026-03-13T03:59:59Z"));
  assert.equal(endOf(null), null);
});
