/** The events so far with one update's added, less those of any turns that it takes back. */
export function withUpdate(events, update) {
  const undone = update.events.find((event) => event.__typename === "TurnsTakenBack");
  const kept = undone ? events.filter(({ version }) => version <= undone.restoredVersion) : events;
  const added = update.events.map((event, index) => ({
    ...event,
    version: update.version,
    id: `${update.version}.${index}`,
  }));
  return [...kept, ...added];
}
