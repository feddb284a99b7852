import { query, Refusal } from "./client.js";

/** A connection, read a page at a time. `nodes` is null until the first has come. */
export class PagedList {
  nodes = null;
  hasMore = false;
  /** Why the latest reading failed, if it did. */
  refusal = null;
  #readPage;
  #pageCount = 1;
  #cursor = null;
  #lastReading = Promise.resolve();
  #waitingReload = null;

  /** `pick` finds the connection in the operation's field, if that is not the connection itself. */
  constructor(operation, variables = {}, pick = (field) => field) {
    this.#readPage = async (after) => pick(await query(operation, { ...variables, after }));
  }

  get hasLaterPages() {
    return this.#pageCount > 1;
  }

  /**
   * Reads all the pages that are shown again.
   * However often it is asked while one reading is under way, just one more follows.
   */
  reload() {
    return (this.#waitingReload ??= this.#inTurn(async () => {
      this.#waitingReload = null;
      const pages = [await this.#readPage(null)];
      while (pages.length < this.#pageCount && pages.at(-1).pageInfo.hasNextPage) {
        pages.push(await this.#readPage(pages.at(-1).pageInfo.endCursor));
      }
      this.#show(
        pages.flatMap((page) => page.nodes),
        pages.at(-1).pageInfo,
      );
    }));
  }

  loadMore() {
    return this.#inTurn(async () => {
      if (!this.hasMore) return;
      const { nodes, pageInfo } = await this.#readPage(this.#cursor);
      this.#pageCount++;
      this.#show([...this.nodes, ...nodes], pageInfo);
    });
  }

  /** For a list whose first page a subscription sends. */
  receiveFirstPage({ nodes, pageInfo }) {
    if (this.hasLaterPages) this.reload();
    else this.#show(nodes, pageInfo);
  }

  #inTurn(read) {
    return (this.#lastReading = this.#lastReading.then(read).catch((error) => {
      if (error instanceof Refusal) this.refusal = error;
      else reportError(error);
    }));
  }

  #show(nodes, { hasNextPage, endCursor }) {
    this.nodes = nodes;
    this.hasMore = hasNextPage;
    this.refusal = null;
    this.#cursor = endCursor;
  }
}
