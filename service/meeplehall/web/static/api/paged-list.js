import { query } from "./client.js";

/** A connection, read a page at a time. `nodes` is null until the first has come. */
export class PagedList {
  nodes = null;
  hasMore = false;
  #operation;
  #variables;
  #cursor = null;
  #reloadsAsked = 0;

  constructor(operation, variables = {}) {
    this.#operation = operation;
    this.#variables = variables;
  }

  /** However often it is asked while one reading is under way, just one more follows. */
  async reload() {
    if (++this.#reloadsAsked > 1) return;
    try {
      await this.#read([], null);
    } finally {
      const isOutdated = this.#reloadsAsked > 1;
      this.#reloadsAsked = 0;
      if (isOutdated) this.reload();
    }
  }

  loadMore() {
    return this.#read(this.nodes, this.#cursor);
  }

  async #read(earlier, after) {
    const { nodes, pageInfo } = await query(this.#operation, { ...this.#variables, after });
    this.nodes = [...earlier, ...nodes];
    this.hasMore = pageInfo.hasNextPage;
    this.#cursor = pageInfo.endCursor;
  }
}
