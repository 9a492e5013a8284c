const { readFile } = require("node:fs/promises");
const { basename, join } = require("node:path");
const app = require("fastify")();

app.post("/download", async ({ body: { filename } }, reply) => {
  const song = await readFile(join("/var/songs", basename(filename))).catch(() => undefined);
  return song ? reply.type("audio/mpeg").send(song) : reply.code(404).send();
});
app.listen({ port: 5000, host: "0.0.0.0" });
