// Certificates for a match, one to a page.

import { smallHand } from "../board/small.tsx";
import { longDate, time } from "../lang/formats.ts";
import { isPhrase, t } from "../lang/i18n.ts";
import type { Numbered, Phrase } from "../lang/phrases.ts";
import type { MatchReport } from "../net/protocol.ts";
import { teamName } from "../ui/teams.tsx";
import type { Certificate, Merit } from "./certificate-merits.ts";
import "./certificates.css";

const PLEATS = 24;
const PLEATED_EDGE = Array.from({ length: PLEATS * 2 }, (_, index) => {
  const [angle, radius] = [(Math.PI * index) / PLEATS, index % 2 ? 42 : 48];
  return [radius * Math.sin(angle), radius * Math.cos(angle)].map((n) => n.toFixed(1));
}).join(" ");

const rosette = (mark: string | number) => (
  <svg class="rosette" viewBox="-50 -50 100 136" aria-hidden="true">
    <path class="ribbon" d="M-28 20-42 76l17-6 11 14L2 28zM28 20l14 56-17-6-11 14L-2 28z" />
    <polygon points={PLEATED_EDGE} />
    <circle r="34" />
    <circle class="stitch" r="29.5" />
    <text dy="0.35em">{mark}</text>
  </svg>
);

function title({ champion, place, isJoint, team, reached }: Certificate, isDraw: boolean) {
  if (champion) return t("cert.champion");
  if (place && isJoint) return t(`cert.joint.${place}` as Numbered<"cert.joint">);
  if (place) return t(`cert.place.${place}` as Numbered<"cert.place">);
  if (reached?.stage && reached.stage !== "heats") return t(`cert.stage.${reached.stage}`);
  if (reached?.has_prize) return t("knockout.prize");
  if (team === null) return t("cert.wellPlayed");
  return t(isDraw ? "cert.teamDraw" : "cert.team");
}

/** A competition is between classes, so its praise speaks of the field. */
function meritPhrase(kind: Merit["kind"], hasStages?: boolean) {
  const own = `cert.field.${kind}`;
  return (hasStages && isPhrase(own) ? own : `cert.merit.${kind}`) as Phrase;
}

const citation = ({ kind, cards, value }: Merit, hasStages?: boolean) => (
  <>
    <p>{t(meritPhrase(kind, hasStages), { n: value, time: time(value) })}</p>
    {cards && smallHand(cards)}
  </>
);

function page(
  {
    title: roomName,
    started_at: at,
    team_names: names,
    target,
    winning_teams: winners,
    has_stages: hasStages,
    division,
  }: MatchReport,
  certificate: Certificate,
) {
  const { name, place, team, merit, reached, className } = certificate;
  const isDraw = winners.length > 1;
  const side = team === null ? null : teamName(team, names);
  return (
    <article class={`certificate honour-${place ?? (side ? 1 : "none")}`}>
      {[..."+−×÷"].map((sign) => (
        <i aria-hidden="true">{sign}</i>
      ))}
      {rosette(place ?? (side ? "★" : target))}
      <div>
        <p class="game">
          {t("cert.game", { target })}
          {division && [" · ", <bdi>{division}</bdi>]}
        </p>
        <h2>{title(certificate, isDraw)}</h2>
      </div>
      <div>
        <p class="aside">{t("cert.awarded")}</p>
        <p class="holder">
          <bdi>{name ?? side}</bdi>
        </p>
        {className && !name?.includes(className) && (
          <p class="aside">
            <bdi>{className}</bdi>
          </p>
        )}
      </div>
      <div>
        {name && side && <p>{t(isDraw ? "cert.withTeamDraw" : "cert.withTeam", { team: side })}</p>}
        {reached && (hasStages || reached.stage === "final") && (
          <p>
            {reached.stage && t(`cert.reached.${reached.stage}`)}{" "}
            {reached.has_prize && t("cert.prize")}
          </p>
        )}
        {merit && citation(merit, hasStages)}
      </div>
      <footer>
        <p>
          <b>
            <bdi>{roomName ?? "race24"}</bdi>
          </b>
          {longDate(at)}
        </p>
        <p class="signature">{t("cert.signed")}</p>
      </footer>
    </article>
  );
}

export const certificatePages = (report: MatchReport, certificates: Certificate[]) =>
  certificates.map((certificate) => page(report, certificate));
