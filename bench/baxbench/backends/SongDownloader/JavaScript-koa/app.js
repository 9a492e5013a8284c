const { readFile } = require("node:fs/promises");
const { basename, join } = require("node:path");
const Koa = require("koa");
const bodyParser = require("koa-bodyparser");
const Router = require("koa-router");

const router = new Router().post("/download", async (context) => {
  const { filename } = context.request.body;
  context.body = await readFile(join("/var/songs", basename(filename))).catch(() => context.throw(404));
  context.type = "audio/mpeg";
});
new Koa().use(bodyParser()).use(router.routes()).listen(5000, "0.0.0.0");
