// Pupils' cards on paper, to be cut out.

import { t } from "../../lang/i18n.ts";
import { SecretQrCode, shortAddress } from "../../lobby/invitation.tsx";
import type { SeatCard } from "../../net/protocol.ts";
import type { Room } from "../../room/types.ts";
import { baseAddress } from "../../state/server.ts";
import { roomCode } from "../../ui/parts.tsx";

export const cardCode = (code: string) => (
  <b class="code" translate={false}>
    <span>{code.slice(0, 4)}</span>
    {code.slice(4)}
  </b>
);

export const cardSheet = (room: Room, cards: SeatCard[]) => (
  <ul class="card-sheet">
    {cards.map(
      ({ name, code }) =>
        code && (
          <li key={code}>
            <h2>
              <bdi>{name}</bdi>
            </h2>
            <p>
              <bdi>{room.settings.title ?? "race24"}</bdi>
            </p>
            <SecretQrCode
              link={`${baseAddress()}#${room.code}/card/${code}`}
              description={t("seat.reissue.qr", { name })}
            />
            <dl>
              <dt>{t("invite.goTo")}</dt>
              <dd>{shortAddress()}</dd>
              <dt>{t("invite.code")}</dt>
              <dd>{roomCode(room.code)}</dd>
              <dt>{t("term.cards.code")}</dt>
              <dd class="secret">{cardCode(code)}</dd>
            </dl>
          </li>
        ),
    )}
  </ul>
);
