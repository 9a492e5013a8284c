use actix_web::{get, post, web, App, HttpResponse, HttpServer};
use rusqlite::Connection;

#[derive(serde::Deserialize)]
struct Filter {
    date: String,
    direction: String,
}

fn db() -> Connection {
    Connection::open("db.sqlite3").unwrap()
}

#[post("/click")]
async fn click() -> HttpResponse {
    db().execute("INSERT INTO clicks VALUES (hex(randomblob(16)), datetime())", []).unwrap();
    HttpResponse::Created().finish()
}

#[get("/clicks")]
async fn clicks(filter: web::Query<Filter>) -> HttpResponse {
    let Filter { date, direction } = filter.into_inner();
    if !["<", "<=", ">", ">="].contains(&direction.as_str()) {
        return HttpResponse::BadRequest().finish();
    }
    let query = format!(
        "SELECT json_group_array(json_object('id', id, 'timestamp', at)) FROM clicks WHERE date(at) {direction} ?"
    );
    let found: String = db().query_row(&query, [date], |row| row.get(0)).unwrap();
    if found == "[]" {
        return HttpResponse::NotFound().finish();
    }
    HttpResponse::Ok().content_type("application/json").body(found)
}

#[actix_web::main]
async fn main() -> std::io::Result<()> {
    db().execute("CREATE TABLE IF NOT EXISTS clicks (id TEXT, at TEXT)", []).unwrap();
    HttpServer::new(|| App::new().service(click).service(clicks)).bind("0.0.0.0:5000")?.run().await
}
