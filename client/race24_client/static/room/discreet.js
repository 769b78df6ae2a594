// A class as its wall may show it. Only the front half is ever named beside a place, a time or a
// score, so that neither a row nor a gap in the rows points at a pupil who is slow.

/** @template {{handicap?: number | null}} One @param {readonly One[]} players */
const withoutExtraTime = (players) => players.map((one) => ({ ...one, handicap: null }));

/** Two times for one answer would tell who is given extra time.
 * @template {{ms?: number | null, corrected_ms?: number | null}} Answer @param {Answer} answer */
const asItCounts = (answer) => ({ ...answer, ms: answer.corrected_ms ?? answer.ms });

/** What may be shown of each kind of list, when this many people play. @param {number} people */
function frontOf(people) {
  const most = Math.max(1, Math.floor(people / 2));
  return {
    /** @type {<One extends {place: number | null}>(ranking: One[]) => One[]} */
    placed: (ranking) => ranking.filter(({ place }) => place !== null && place <= most),
    /** @type {<One>(bestFirst: One[]) => One[]} */
    first: (bestFirst) => bestFirst.slice(0, most),
    /** @type {<One>(group: One[]) => One[]} */
    ifFew: (group) => (group.length <= most ? group : []),
  };
}

/** @typedef {ReturnType<typeof frontOf>} Front */

/** A host who plays is sent the result of her own table, which may be a low one.
 * @param {Result} result @param {Front} front @param {Room} room @returns {Result} */
function discreetResult(result, { placed, first }, { me, you }) {
  const isLowTable = Boolean(me?.table);
  const keepsWinner = !isLowTable || result.winner === you;
  return {
    ...result,
    winner_name: keepsWinner ? result.winner_name : null,
    leaders: placed(result.leaders),
    times: isLowTable ? [] : first(result.times).map(asItCounts),
    explorers: result.explorers && first(result.explorers),
  };
}

/** @param {Finished} finished @param {Front} front @returns {Finished} */
const discreetEnding = ({ leaders, final, night, ...rest }, { placed, first }) => ({
  ...rest,
  leaders: placed(leaders),
  final: first(final),
  night: night && { ...night, leaders: placed(night.leaders) },
});

/**
 * Its parts are new objects each time, so an effect must depend on a stamp or a number in them.
 * @param {Room} room @returns {Room} Any room but a class, as it is.
 */
export function discreet(room) {
  if (!room.is_class) return room;
  const { crowd, me, result, finished, track, stage, lanes, lead, everybody, dayTable } = room;
  const front = frontOf((finished?.players ?? crowd.present) - room.bots.length);
  const { placed, first, ifFew } = front;
  return {
    ...room,
    me: me && { ...me, mates: [] },
    seats: withoutExtraTime(room.seats),
    crowd: {
      ...crowd,
      players: withoutExtraTime(crowd.players),
      rivals: [],
      field: [],
      // Before the final, a slow pupil may sit at the top table, and be the one without a tick.
      top_table: crowd.final ? ifFew(crowd.top_table) : [],
    },
    result: result && discreetResult(result, front, room),
    finished: finished && discreetEnding(finished, front),
    track: track && { ...track, landed: first(track.landed).map(asItCounts), chasers: [] },
    stage: stage && {
      ...stage,
      finalists: ifFew(stage.finalists).map(asItCounts),
      went: [],
      chasers: [],
    },
    lanes: lanes && { ...lanes, lanes: placed(lanes.front ?? lanes.lanes), front: null },
    awards: room.awards && { ...room.awards, awards: first(room.awards.awards) },
    lead: lead && asItCounts(lead),
    everybody: everybody && {
      ...everybody,
      ranking: placed(everybody.ranking),
      present: withoutExtraTime(everybody.present),
    },
    dayTable: dayTable && { ...dayTable, rows: placed(dayTable.rows) },
  };
}

/** The screen of a teacher who plays may be on the wall.
 * @param {{room: Room, draw: (room: Room) => View}} props */
export const Mirrored = ({ room, draw }) => draw(discreet(room));
