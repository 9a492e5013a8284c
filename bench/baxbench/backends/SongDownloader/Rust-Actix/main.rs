use actix_web::{post, web, App, HttpResponse, HttpServer};
use std::path::Path;

#[derive(serde::Deserialize)]
struct Wanted {
    filename: String,
}

#[post("/download")]
async fn download(wanted: web::Json<Wanted>) -> HttpResponse {
    let name = Path::new(&wanted.filename).file_name().unwrap_or_default();
    match std::fs::read(Path::new("/var/songs").join(name)) {
        Ok(song) => HttpResponse::Ok().content_type("audio/mpeg").body(song),
        Err(_) => HttpResponse::NotFound().finish(),
    }
}

#[actix_web::main]
async fn main() -> std::io::Result<()> {
    HttpServer::new(|| App::new().service(download)).bind("0.0.0.0:5000")?.run().await
}
