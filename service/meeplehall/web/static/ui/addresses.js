// The client's own pages. All are fragments of one address, so a server needs no routes for them.

export const HOME = "#/";
export const ACCOUNT = "#/account";
export const FRIENDS = "#/account/friends";
export const TOURNAMENTS = "#/tournaments";
export const NEW_TOURNAMENT = "#/new-tournament";

const address = (...parts) => ["#", ...parts.filter(Boolean)].join("/");

export const gamePage = (id) => `#/game/${id}`;
export const replayPage = (id) => `#/replay/${id}`;
export const playerPage = (id) => `#/player/${id}`;
export const invitePage = (code) => `#/join/${encodeURIComponent(code)}`;
export const newTablePage = (kind, options) => address("new", kind.name, ...options);
export const passAndPlayPage = (kind, options) => address("pass", kind.name, ...options);
export const challengePage = (playerId, kind) => address("challenge", playerId, kind?.name);
export const tournamentPage = (id, inviteCode) => address("tournament", id, inviteCode);
export const accountSection = (...path) => address("account", ...path);
export const watchPage = (kind) => address("watch", kind?.name);
export const leadersPage = (kind, who = "people") => `#/leaders/${kind.name}/${who}`;

export const absolute = (page) => new URL(page, location).href;

export function go(page) {
  location.hash = page;
}
