//! Accepts connections, and lets none of them linger.

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use std::time::Duration;
use tokio::net::TcpListener;

/// The whole life of an HTTP connection, whatever it is waiting for. A browser opens another when
/// it needs one, and a WebSocket has left HTTP behind.
const LIFETIME: Duration = Duration::from_secs(10);

pub async fn serve(mut listener: TcpListener, router: Router) -> ! {
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        // The messages are small, and Nagle's algorithm would hold each back for up to 40 ms.
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone());
        let connection = http1::Builder::new().serve_connection(TokioIo::new(stream), service);
        tokio::spawn(tokio::time::timeout(LIFETIME, connection.with_upgrades()));
    }
}
