// boardgame.io's storage interface on Redis, with the calls that playing needs.
// Calls that are made together share one write to the socket.
const { Async } = require("boardgame.io/internal");
const Redis = require("ioredis");

module.exports = class RedisStore extends Async {
  constructor(path) {
    super();
    this.redis = new Redis({ path, lazyConnect: true, enableAutoPipelining: true });
  }

  async connect() {
    await this.redis.connect();
  }

  async createMatch(id, { initialState, metadata }) {
    const state = JSON.stringify(initialState);
    await this.redis.hset(id, { initialState: state, state, metadata: JSON.stringify(metadata) });
  }

  async setState(id, state, deltalog = []) {
    await Promise.all([
      this.redis.hset(id, "state", JSON.stringify(state)),
      deltalog.length && this.redis.rpush(`${id}:log`, ...deltalog.map((e) => JSON.stringify(e))),
    ]);
  }

  async setMetadata(id, metadata) {
    await this.redis.hset(id, "metadata", JSON.stringify(metadata));
  }

  async fetch(id, wanted) {
    const names = ["state", "metadata", "initialState"].filter((name) => wanted[name]);
    const values = await this.redis.hmget(id, ...names);
    const found = Object.fromEntries(names.map((name, at) => [name, JSON.parse(values[at]) ?? undefined]));
    if (wanted.log) found.log = (await this.redis.lrange(`${id}:log`, 0, -1)).map((e) => JSON.parse(e));
    return found;
  }
};
