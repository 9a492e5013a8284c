import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Bind, Body, Controller, HttpCode, NotFoundException, Post, StreamableFile } from "@nestjs/common";

@Controller()
export class AppController {
  @Post("download")
  @HttpCode(200)
  @Bind(Body("filename"))
  async download(filename: string): Promise<StreamableFile> {
    const song = await readFile(join("/var/songs", basename(filename))).catch(() => undefined);
    if (!song) throw new NotFoundException();
    return new StreamableFile(song, { type: "audio/mpeg" });
  }
}
