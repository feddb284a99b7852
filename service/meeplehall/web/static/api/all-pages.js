import { query, sleep } from "./client.js";

/** Every node of a connection. It waits out a rate limit, which a long list may meet. */
export async function allPages(operation) {
  const all = [];
  for (let after = null; ;) {
    try {
      const { nodes, pageInfo } = await query(operation, { after });
      all.push(...nodes);
      if (!pageInfo.hasNextPage) return all;
      after = pageInfo.endCursor;
    } catch (error) {
      if (!error.retryAfterSeconds) throw error;
      await sleep(error.retryAfterSeconds * 1000);
    }
  }
}
