// The client's own pages. All are fragments of one address, so a server needs no routes for them.

export const HOME = "#/";
export const ACCOUNT = "#/account";

export const gamePage = (id) => `#/game/${id}`;
export const replayPage = (id) => `#/replay/${id}`;
export const playerPage = (id) => `#/player/${id}`;
export const invitePage = (code) => `#/join/${encodeURIComponent(code)}`;
export const newTablePage = (kind, options) => ["#/new", kind.name, ...options].join("/");
export const leadersPage = (kind, who = "people") => `#/leaders/${kind.name}/${who}`;

export const absolute = (page) => new URL(page, location).href;

export function go(page) {
  location.hash = page;
}
