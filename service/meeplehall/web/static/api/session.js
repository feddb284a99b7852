// Who is signed in. It is kept across reloads, and shared by this site's tabs.

const KEY = "meeplehall.session";

class Session extends EventTarget {
  token = null;
  player = null;

  constructor() {
    super();
    this.#load();
    addEventListener("storage", () => this.#load());
  }

  begin({ token, player }) {
    localStorage.setItem(KEY, JSON.stringify({ token, player }));
    this.#load();
  }

  end() {
    localStorage.removeItem(KEY);
    this.#load();
  }

  /** Fires "change" if the token is another. */
  #load() {
    const before = this.token;
    const stored = JSON.parse(localStorage.getItem(KEY));
    this.token = stored?.token ?? null;
    this.player = stored?.player ?? null;
    if (this.token !== before) this.dispatchEvent(new Event("change"));
  }
}

export const session = new Session();
