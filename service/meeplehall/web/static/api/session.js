// Who is signed in. It is kept across reloads, and shared by this site's tabs.

const KEY = "meeplehall.session";

class Session extends EventTarget {
  token = null;
  player = null;
  /** A token that the server has refused. A banned guest's is its only way back. */
  refusedToken = null;

  constructor() {
    super();
    this.#load();
    addEventListener("storage", () => this.#load());
  }

  /** The "change" event passes `isNewGuest` on, in its `detail`. */
  begin({ token, player }, { isNewGuest = false } = {}) {
    this.#store({ token, player }, isNewGuest);
  }

  /** After a `refusal`, the token is kept aside until it is known to be of no more use. */
  end(refusal) {
    if (!refusal) return this.#store(null);
    const refusedToken = this.token;
    this.#load(); // Another tab may have signed in anew, and so have ended this token.
    if (refusedToken && refusedToken === this.token) this.#store({ refusedToken });
  }

  #store(state, isNewGuest) {
    if (state) localStorage.setItem(KEY, JSON.stringify(state));
    else localStorage.removeItem(KEY);
    this.#load(isNewGuest);
  }

  /** Fires "change" if the token is another. */
  #load(isNewGuest = false) {
    const before = this.token;
    const stored = JSON.parse(localStorage.getItem(KEY));
    this.token = stored?.token ?? null;
    this.player = stored?.player ?? null;
    this.refusedToken = stored?.refusedToken ?? null;
    if (this.token === before) return;
    this.dispatchEvent(new CustomEvent("change", { detail: { isNewGuest } }));
  }
}

export const session = new Session();
