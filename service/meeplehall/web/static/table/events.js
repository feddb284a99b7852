/** These stay true when the turns around them are taken back. */
const LASTING = ["SeatResigned", "TurnsTakenBack", "UndoVoting", "UndoDropped"];

/** The events so far with one update's added, less those of any turns that it takes back. */
export function withUpdate(events, update) {
  const undone = update.events.find((event) => event.__typename === "TurnsTakenBack");
  const stands = (event) =>
    !undone || event.version <= undone.restoredVersion || LASTING.includes(event.__typename);
  const added = update.events.map((event, index) => ({
    ...event,
    version: update.version,
    id: `${update.version}.${index}`,
  }));
  return [...events.filter(stands), ...added];
}

/** The moves that a bot made for a seat, whose time had run out or whose player had left. */
export function standInMoves(events, { turnOpeners, turnClosers = [] }) {
  const moves = new Set();
  const [left, late, midTurn] = [new Set(), new Set(), new Set()];
  for (const event of events) {
    const { __typename: type, seat } = event;
    if (type === "SeatResigned") left.add(seat);
    else if (type === "TimeRanOut") late.add(seat);
    else if (type === "TurnsTakenBack") late.clear();
    else if (turnOpeners.includes(type) || turnClosers.includes(type)) {
      if (turnOpeners.includes(type)) midTurn.delete(seat);
      if (late.delete(seat)) midTurn.add(seat);
      if (left.has(seat) || midTurn.has(seat)) moves.add(event);
    }
  }
  return moves;
}
