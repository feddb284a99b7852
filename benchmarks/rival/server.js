// node server.js <the store's Unix socket>
const { Server } = require("boardgame.io/server");
const parade = require("./parade");
const RedisStore = require("./store");

const server = Server({ games: [parade], db: new RedisStore(process.argv[2]), origins: false });
// `run` hands its port to `listen` as it is, and has no other way to name a host.
server.run({ port: { host: "127.0.0.1", port: 0 } }).then(({ appServer }) => {
  console.log(`serving on port ${appServer.address().port}`);
});
