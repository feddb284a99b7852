// graphql-transport-ws, on a connection that comes back by itself.

const PING_MS = 10_000;
const PROBE_MS = 4000;
const LONGEST_PAUSE_MS = 8000;

/** Longer after each failure, and uneven, so that clients do not all come back together. */
export function pauseAfter(failures) {
  return Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
}

export class Socket {
  #url;
  #greeting;
  #onChange;
  #webSocket = null;
  #operations = new Map();
  #lastId = 0;
  #failures = 0;
  #timer;
  #isReady = false;
  #hasHeard = false;

  /** `greeting()` gives the payload of each connection_init. */
  constructor(url, { greeting, onChange }) {
    this.#url = url;
    this.#greeting = greeting;
    this.#onChange = onChange;
    this.reconnect();
  }

  get isDown() {
    return this.#failures > 0;
  }

  /**
   * Sends an operation, and sends it again on each new connection until it ends.
   * `payload()` is called each time, so a subscription can say where it got to.
   * Returns a function that stops it.
   */
  start({ payload, onResult, onComplete }) {
    const id = String(++this.#lastId);
    this.#operations.set(id, { payload, onResult, onComplete });
    if (this.#isReady) this.#subscribe(id);
    return () => {
      if (this.#operations.delete(id) && this.#isReady) this.#send({ type: "complete", id });
    };
  }

  /** For when an answer is overdue: finds out sooner whether the connection is dead. */
  probe() {
    if (!this.#isReady) return;
    clearTimeout(this.#timer);
    this.#expectLife(PROBE_MS);
  }

  reconnect() {
    this.#hangUp();
    this.#webSocket = new WebSocket(this.#url, "graphql-transport-ws");
    this.#webSocket.onopen = () =>
      this.#send({ type: "connection_init", payload: this.#greeting() });
    this.#webSocket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#webSocket.onclose = () => this.#retry();
    this.#expectLife();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#isReady = false;
    if (!this.#webSocket) return;
    const old = this.#webSocket;
    old.onmessage = old.onclose = null;
    old.onopen = () => old.close(); // Closing one that still connects is logged as an error.
    if (old.readyState === WebSocket.OPEN) old.close();
  }

  #retry() {
    this.#hangUp();
    this.#timer = setTimeout(() => this.reconnect(), pauseAfter(this.#failures++));
    this.#onChange();
  }

  /** A phone that changes networks gets no close event: only silence tells. */
  #expectLife(withinMs = PING_MS) {
    this.#hasHeard = false;
    if (this.#isReady) this.#send({ type: "ping" });
    this.#timer = setTimeout(() => (this.#hasHeard ? this.#expectLife() : this.#retry()), withinMs);
  }

  #receive({ type, id, payload }) {
    this.#hasHeard = true;
    const operation = this.#operations.get(id);
    switch (type) {
      case "connection_ack":
        this.#isReady = true;
        this.#failures = 0;
        for (const waiting of this.#operations.keys()) this.#subscribe(waiting);
        return this.#onChange();
      case "ping":
        return this.#send({ type: "pong" });
      case "next":
        return operation?.onResult(payload);
      case "error":
        this.#operations.delete(id);
        return operation?.onResult({ errors: payload });
      case "complete":
        this.#operations.delete(id);
        return operation?.onComplete?.();
    }
  }

  #subscribe(id) {
    this.#send({ type: "subscribe", id, payload: this.#operations.get(id).payload() });
  }

  #send(message) {
    if (this.#webSocket.readyState === WebSocket.OPEN)
      this.#webSocket.send(JSON.stringify(message));
  }
}
