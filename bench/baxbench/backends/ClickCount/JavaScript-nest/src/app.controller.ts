import { BadRequestException, Bind, Controller, Get, NotFoundException, Post, Query } from "@nestjs/common";
import { type Database, open } from "sqlite";
import * as sqlite3 from "sqlite3";

@Controller()
export class AppController {
  private db: Database;

  async onModuleInit(): Promise<void> {
    this.db = await open({ filename: "db.sqlite3", driver: sqlite3.Database });
    await this.db.run("CREATE TABLE IF NOT EXISTS clicks (id TEXT, timestamp TEXT)");
  }

  @Post("click")
  async click(): Promise<void> {
    await this.db.run("INSERT INTO clicks VALUES (hex(randomblob(16)), ?)", new Date().toISOString());
  }

  @Get("clicks")
  @Bind(Query("date"), Query("direction"))
  async clicks(date: string, direction: string): Promise<object[]> {
    if (!["<", "<=", ">", ">="].includes(direction)) throw new BadRequestException();
    const found = await this.db.all(`SELECT * FROM clicks WHERE date(timestamp) ${direction} ?`, date);
    if (found.length === 0) throw new NotFoundException();
    return found;
  }
}
