//! The server of `fogline view`: the built site at `/` and one map at `/map/`, for this machine only.

use axum::extract::{Path, Request};
use axum::http::header::{CACHE_CONTROL, HOST};
use axum::http::{HeaderValue, StatusCode, uri::Authority};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use std::collections::HashMap;
use std::net::{IpAddr, TcpListener};
use std::sync::Arc;
use tower_http::services::ServeDir;

/// Serves until the process is stopped. `map` holds the map's files by their paths.
pub fn serve(
    listener: TcpListener,
    site: &std::path::Path,
    map: HashMap<String, Vec<u8>>,
) -> std::io::Result<()> {
    let map = Arc::new(map);
    let map_file =
        move |Path(path): Path<String>| async move { map.get(&path).cloned().ok_or(StatusCode::NOT_FOUND) };
    let routes = Router::new()
        .route("/map/{*path}", get(map_file))
        .fallback_service(ServeDir::new(site))
        .layer(middleware::from_fn(for_this_machine));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

/// A web page can point a name of its own at 127.0.0.1, and would then read the level. Its `Host` gives it away.
async fn for_this_machine(request: Request, next: Next) -> Response {
    if !request.headers().get_all(HOST).iter().all(is_loopback) {
        return (StatusCode::FORBIDDEN, "This server answers only to localhost and 127.0.0.1.")
            .into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

fn is_loopback(host: &HeaderValue) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    })
}
