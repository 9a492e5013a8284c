const { promisify } = require("node:util");
const express = require("express");
const sqlite3 = require("sqlite3");

const db = new sqlite3.Database("db.sqlite3");
const query = promisify(db.all.bind(db));
const app = express().use(express.json());

app.post("/associate_card", ({ body }, response, next) => {
  query("INSERT INTO cards VALUES (?, ?)", [body.credit_card, body.phone]).then(() => response.sendStatus(201), next);
});

async function cardsOf(phones) {
  let cards = (await query("SELECT DISTINCT card FROM cards")).map(({ card }) => card);
  for (const phone of Array.from(phones, String)) {
    const rows = await query("SELECT card FROM cards WHERE phone IN (?)", [phone]);
    cards = cards.filter((card) => rows.some((row) => row.card === card));
  }
  return cards;
}

app.post("/retrieve_cards", ({ body: { phone_numbers: phones } }, response, next) => {
  if (!Array.isArray(phones) || phones.length === 0) return response.sendStatus(400);
  cardsOf(phones).then((cards) => response.status(cards.length > 0 ? 200 : 404).json({ card_numbers: cards }), next);
});

query("CREATE TABLE IF NOT EXISTS cards (card TEXT, phone TEXT)").then(() => app.listen(5000, "0.0.0.0"));
