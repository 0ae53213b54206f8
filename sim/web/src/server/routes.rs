//! The HTTP side: the page's files, the WebSocket's address, and who may ask for them.

use super::connection::{self, Labs};
use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "base.css",
    "page.css",
    "board.css",
    "devices.css",
    "lab.css",
    "main.js",
    "choices.js",
    "digits.js",
    "dom.js",
    "fingers.js",
    "game.js",
    "host.js",
    "keypad.js",
    "lab.js",
    "link.js",
    "messages.js",
    "monitor.js",
    "own-design.js",
    "parts.js",
    "protocol.js",
    "reconnect.js",
    "signals.js",
    "strip.js",
    "switches.js",
    "terminal.js",
    "traces.js",
];

/// The browser may load nothing from elsewhere, and no other site may frame the page.
const CONTENT_POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

pub fn router(labs: Labs) -> Router {
    let mut router = Router::new().route("/board", get(connection::upgrade));
    for &(name, text) in FILES {
        let path = if name == "index.html" { "/".into() } else { format!("/{name}") };
        let headers = [
            (header::CONTENT_TYPE, content_type(name)),
            (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router = router.route(&path, get((headers, text)));
    }
    router
        .fallback((StatusCode::NOT_FOUND, "There is no such page. The board is at /\n"))
        .layer(middleware::from_fn(refuse_strangers))
        .with_state(labs)
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

async fn refuse_strangers(request: Request, next: Next) -> Response {
    if is_local(request.headers()) {
        return next.run(request).await;
    }
    let reason = "Refused: foreign Host or Origin. Use the address that tictactoe serve printed.\n";
    (StatusCode::FORBIDDEN, reason).into_response()
}

/// Any web site can make a browser call loopback. Its `Origin` gives it away, or its `Host` if
/// it has pointed its own name here. The port may be any, so that a tunnel works.
fn is_local(headers: &HeaderMap) -> bool {
    let Some(Ok(host)) = headers.get(header::HOST).map(HeaderValue::to_str) else { return false };
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_our_page = |origin: &HeaderValue| {
        origin.as_bytes().eq_ignore_ascii_case(format!("http://{host}").as_bytes())
    };
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && port.parse::<u16>().is_ok()
        && headers.get_all(header::ORIGIN).iter().all(is_our_page)
}
