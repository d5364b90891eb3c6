//! The rankings over HTTP, read only: a JSON API, and pages.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{self, Path, Query};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use serde::Deserialize;
use serde_json::{Value, json};
use sim::{SpeedClass, Variant};
use tokio::sync::Semaphore;

use super::shelf::Stock;
use super::{State, page};
use crate::content::{KARTS, assets};
use crate::net::protocol::{Board, Row};
use crate::net::{Denial, Name};

const MOST_CONNECTIONS: usize = 256;
const LONGEST_CONNECTION: Duration = Duration::from_secs(30);
const MOST_REQUEST_BYTES: usize = 16 << 10;

pub const PAGE_ROWS: u64 = 50;
const MOST_ROWS: u64 = 200;
const PODIUM: u64 = 3;

/// No script runs on these pages, and they load nothing from anywhere else.
const POLICY: &str = "default-src 'none'; img-src 'self'; style-src 'self'; form-action 'self'";

type Shared = extract::State<Arc<State>>;

pub(super) async fn serve(listener: std::net::TcpListener, state: Arc<State>) -> std::io::Result<()> {
    let routes = Router::new()
        .route("/", get(front_page))
        .route(
            "/style.css",
            get(async || ([(header::CONTENT_TYPE, "text/css")], assets::text("web/style.css"))),
        )
        .route("/tracks/{track}", get(board_page))
        .route("/tracks/{track}/picture.png", get(picture))
        .route("/api/tracks", get(list_tracks))
        .route("/api/tracks/{track}", get(list_times))
        .route("/api/tracks/{track}/ghost", get(ghost))
        .layer(axum::middleware::map_response(guard))
        .with_state(state);
    listener.set_nonblocking(true)?;
    let (listener, room) =
        (tokio::net::TcpListener::from_std(listener)?, Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    // axum's own loop bounds neither the number of connections nor their lives.
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Ok(place) = Arc::clone(&room).try_acquire_owned() else { continue };
        stream.set_nodelay(true).ok();
        let mut http = hyper::server::conn::http1::Builder::new();
        let connection = http
            .max_buf_size(MOST_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
        tokio::spawn(async move { (tokio::time::timeout(LONGEST_CONNECTION, connection).await, place) });
    }
}

async fn guard(mut response: Response) -> Response {
    for (name, value) in
        [(header::CONTENT_SECURITY_POLICY, POLICY), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")]
    {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl IntoResponse for Denial {
    fn into_response(self) -> Response {
        let status = if self.is_passing() { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::NOT_FOUND };
        (status, Json(json!({ "error": self.to_string() }))).into_response()
    }
}

/// Which of a track's boards, and which part of it.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub class: SpeedClass,
    pub reverse: bool,
    pub mirror: bool,
    /// The first place to give.
    from: Option<u64>,
    count: Option<u64>,
    /// Goes to this player's place.
    pub name: String,
}

impl Terms {
    fn board(&self, stock: &Stock) -> Board {
        let variant = Variant { reverse: self.reverse, mirror: self.mirror };
        Board { track_hash: stock.track.hash, variant, class: self.class, laps: stock.track.laps }
    }
}

/// Part of one board.
pub struct Sheet<'a> {
    pub stock: &'a Stock,
    pub total: u64,
    pub rows: Vec<Row>,
    /// The place of the player who was asked for.
    pub found: Option<u64>,
}

/// By its hash or its id.
fn find<'a>(state: &'a State, track: &str) -> Result<&'a Arc<Stock>, Denial> {
    let by_id = || state.shelf.stocks.iter().find(|stock| stock.track.listing.id == track);
    u64::from_str_radix(track, 16)
        .ok()
        .and_then(|hash| state.shelf.find(hash).ok())
        .or_else(by_id)
        .ok_or(Denial::UnknownTrack)
}

async fn sheet<'a>(state: &State, stock: &'a Stock, terms: &Terms) -> Result<Sheet<'a>, Denial> {
    let (board, count, name) =
        (terms.board(stock), terms.count.unwrap_or(PAGE_ROWS).clamp(1, MOST_ROWS), Name::new(&terms.name));
    let found = if name.is_empty() { None } else { state.rankings.place(board, &name).await? };
    let first = found.map(|place| (place - 1) / count * count + 1).or(terms.from).unwrap_or(1);
    Ok(Sheet {
        stock,
        found,
        total: state.rankings.total(board).await?,
        rows: state.rankings.rows(board, first, count).await?,
    })
}

async fn podiums(state: &State, terms: Terms) -> Result<Vec<Sheet<'_>>, Denial> {
    let (terms, mut sheets) =
        (Terms { from: None, count: Some(PODIUM), name: String::new(), ..terms }, Vec::new());
    for stock in &state.shelf.stocks {
        sheets.push(sheet(state, stock, &terms).await?);
    }
    Ok(sheets)
}

fn as_json(Sheet { stock, total, rows, .. }: &Sheet) -> Value {
    let row = |row: &Row| json!({ "place": row.place, "name": row.name, "time": f64::from(row.time_ms) / 1000.0, "kart": KARTS[row.kind].id });
    let (track, listing) = (&stock.track, &stock.track.listing);
    json!({
        "id": listing.id,
        "hash": format!("{:016x}", track.hash),
        "name": listing.name,
        "theme": listing.theme,
        "laps": track.laps,
        "total": total,
        "times": Vec::from_iter(rows.iter().map(row)),
    })
}

async fn front_page(state: Shared, Query(terms): Query<Terms>) -> Result<Html<String>, Denial> {
    Ok(Html(page::front(&podiums(&state, terms.clone()).await?, &terms).into()))
}

async fn board_page(
    state: Shared,
    Path(track): Path<String>,
    Query(terms): Query<Terms>,
) -> Result<Html<String>, Denial> {
    let terms = Terms { count: None, ..terms };
    Ok(Html(page::board(&sheet(&state, find(&state, &track)?, &terms).await?, &terms).into()))
}

async fn list_tracks(state: Shared, Query(terms): Query<Terms>) -> Result<Json<Value>, Denial> {
    Ok(Json(podiums(&state, terms).await?.iter().map(as_json).collect()))
}

async fn list_times(
    state: Shared,
    Path(track): Path<String>,
    Query(terms): Query<Terms>,
) -> Result<Json<Value>, Denial> {
    Ok(Json(as_json(&sheet(&state, find(&state, &track)?, &terms).await?)))
}

async fn picture(state: Shared, Path(track): Path<String>) -> Result<impl IntoResponse, Denial> {
    let stock = Arc::clone(find(&state, &track)?);
    let png = state.gates.with_a_track(move || stock.photograph().to_vec()).await?;
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=86400")], png))
}

async fn ghost(
    state: Shared,
    Path(track): Path<String>,
    Query(terms): Query<Terms>,
) -> Result<impl IntoResponse, Denial> {
    let replay = state.rankings.ghost(terms.board(find(&state, &track)?), &Name::new(&terms.name)).await?;
    Ok(([(header::CONTENT_DISPOSITION, "attachment; filename=ghost.replay")], replay))
}
