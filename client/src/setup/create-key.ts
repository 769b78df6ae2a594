// The key that some servers ask of whoever makes a room.

import { useRef, useState } from "preact/hooks";
import { t } from "../lang/i18n.ts";
import type { Refusal } from "../net/types.ts";
import { server } from "../state/server.ts";
import { deviceStorage } from "../state/storage.ts";
import { textField } from "../ui/parts.tsx";

/** @param refusal The last one that the form got. */
export function useCreateKey(refusal: Refusal | null) {
  const [key, setKey] = useState(deviceStorage.get("createKey", ""));
  const asked = useRef(false);
  asked.current ||= Boolean(server.value?.needs_create_key) || refusal?.code === "bad_create_key";
  const attributes = { required: true, type: "password" };
  return {
    field: asked.current && textField(t("create.key"), key, setKey, attributes),
    /** The key to send, which is kept for the next room. */
    take() {
      if (!asked.current) return undefined;
      deviceStorage.set("createKey", key);
      return key;
    },
  };
}
