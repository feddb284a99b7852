import { query } from "./client.js";

/** A connection, read a page at a time. `nodes` is null until the first has come. */
export class PagedList {
  nodes = null;
  hasMore = false;
  #operation;
  #variables;
  #cursor = null;

  constructor(operation, variables = {}) {
    this.#operation = operation;
    this.#variables = variables;
  }

  reload() {
    return this.#read([], null);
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
