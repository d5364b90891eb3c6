//! The proved times, in SQLite or PostgreSQL.

use std::time::{Duration, SystemTime};

use sim::RULES_VERSION;
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyPool, ConnectOptions, Executor, SqlSafeStr, query, query_as, query_scalar};

use super::{Run, log};
use crate::content::KARTS;
use crate::net::protocol::{Board, Ranking, Row};
use crate::net::{Denial, Name, PublicKey};

/// A released one never changes: add another.
const MIGRATIONS: [(&str, &str); 1] = [("rankings", include_str!("migrations/1-rankings.sql"))];

/// The width of a band in `tallies`.
pub const BAND_MS: i64 = 128;

/// The game shows this many: all from the top, or some from there and the rest round the player's own.
const ROWS: u64 = 9;
const TOP_ROWS: u64 = 5;

pub struct Rankings {
    pub pool: AnyPool,
}

/// Times under other rules are kept, on boards of their own.
pub fn board_key(Board { track_hash, variant, class, laps }: Board) -> String {
    let way = variant.index();
    format!("{track_hash:016x}-{way}-{}-{laps}-{RULES_VERSION}", class as u8)
}

impl From<sqlx::Error> for Denial {
    fn from(error: sqlx::Error) -> Self {
        log(format_args!("the database failed: {}", error.to_string().escape_debug()));
        Self::Storage
    }
}

impl Rankings {
    /// `url` is `postgres://...`, or `sqlite:` and a path, or just a path. A file is made if it is not there.
    pub async fn open(url: &str) -> Result<Self, sqlx::Error> {
        sqlx::any::install_default_drivers();
        let options = AnyPoolOptions::new().max_connections(4).acquire_timeout(Duration::from_secs(5));
        let path = url
            .strip_prefix("sqlite://")
            .or(url.strip_prefix("sqlite:"))
            .or((!url.contains("://")).then_some(url));
        let pool = match path.map(|path| path.split("?mode=").next().unwrap_or(path)) {
            None => options.connect(url).await?,
            Some(":memory:") => {
                options
                    .max_connections(1)
                    .idle_timeout(None)
                    .max_lifetime(None)
                    .connect("sqlite::memory:")
                    .await?
            }
            Some(path) => {
                let file =
                    SqliteConnectOptions::new().filename(std::path::absolute(path)?).create_if_missing(true);
                // A commit is on the disk before it returns, and readers never wait for it.
                let durable = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";
                let options = options.after_connect(move |connection, _| {
                    Box::pin(async move { connection.execute(durable).await.map(drop) })
                });
                options.connect(file.to_url_lossy().as_str()).await?
            }
        };
        let migration = |((name, sql), version): ((&'static str, &'static str), _)| {
            // Its checksum must not depend on how a checkout ends its lines.
            let sql = sqlx::AssertSqlSafe(sql.replace('\r', "")).into_sql_str();
            Migration::new(version, name.into(), MigrationType::Simple, sql, false)
        };
        Migrator::with_migrations(MIGRATIONS.into_iter().zip(1..).map(migration).collect())
            .run(&pool)
            .await?;
        Ok(Self { pool })
    }

    /// Returns whether it is the player's best. When it returns, the time is safe on the disk.
    pub async fn add(&self, name: &Name, key: PublicKey, run: &Run) -> Result<bool, Denial> {
        let (board, player, time_ms) = (&board_key(run.board), &name.folded(), i64::from(run.time_ms));
        let mut change = self.pool.begin().await?;
        // It begins with a write, which makes one player's submissions take turns on any number of servers.
        let claim = "INSERT INTO players VALUES ($1, $2, $3)
            ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE players.public_key = excluded.public_key";
        if query(claim)
            .bind(player)
            .bind(&**name)
            .bind(&key.0[..])
            .execute(&mut *change)
            .await?
            .rows_affected()
            == 0
        {
            return Err(Denial::NameTaken);
        }
        for mark in &run.marks {
            let claim = "INSERT INTO marks VALUES ($1, $2, $3)
                ON CONFLICT (board, mark) DO UPDATE SET player = marks.player WHERE marks.player = excluded.player";
            if query(claim)
                .bind(board)
                .bind(mark.cast_signed())
                .bind(player)
                .execute(&mut *change)
                .await?
                .rows_affected()
                == 0
            {
                return Err(Denial::Copied);
            }
        }
        let best = query_scalar("SELECT time_ms FROM times WHERE board = $1 AND player = $2");
        let best_ms: Option<i64> = best.bind(board).bind(player).fetch_optional(&mut *change).await?;
        if best_ms.is_some_and(|best_ms| best_ms <= time_ms) {
            return Ok(false);
        }

        let now_ms = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64);
        let keep = "INSERT INTO times VALUES ($1, $2, $3, $4, $5) ON CONFLICT (board, player)
            DO UPDATE SET time_ms = excluded.time_ms, set_at_ms = excluded.set_at_ms, kart = excluded.kart";
        query(keep)
            .bind(board)
            .bind(player)
            .bind(time_ms)
            .bind(now_ms)
            .bind(run.kind as i64)
            .execute(&mut *change)
            .await?;
        let keep = "INSERT INTO ghosts VALUES ($1, $2, $3) ON CONFLICT (board, player) DO UPDATE SET replay = excluded.replay";
        query(keep).bind(board).bind(player).bind(&run.replay).execute(&mut *change).await?;
        // Always the quicker band first, so that no two changes wait for each other.
        for (time_ms, more) in [(time_ms, 1_i64)].into_iter().chain(best_ms.map(|best_ms| (best_ms, -1))) {
            let count = "INSERT INTO tallies VALUES ($1, $2, $3) ON CONFLICT (board, band) DO UPDATE SET times = tallies.times + $3";
            query(count).bind(board).bind(time_ms / BAND_MS).bind(more).execute(&mut *change).await?;
        }
        change.commit().await?;
        Ok(true)
    }

    pub async fn total(&self, board: Board) -> Result<u64, sqlx::Error> {
        self.before_band(&board_key(board), i64::MAX).await
    }

    async fn before_band(&self, board: &str, band: i64) -> Result<u64, sqlx::Error> {
        let sum =
            "SELECT CAST(COALESCE(SUM(times), 0) AS BIGINT) FROM tallies WHERE board = $1 AND band < $2";
        query_scalar(sum).bind(board).bind(band).fetch_one(&self.pool).await.map(i64::cast_unsigned)
    }

    /// From the place `first`, which counts from 1. Of two equal times, the earlier is ahead.
    pub async fn rows(&self, board: Board, first: u64, count: u64) -> Result<Vec<Row>, sqlx::Error> {
        let (board, skipped) = (&board_key(board), first.saturating_sub(1).min(1 << 62) as i64);
        let find = "SELECT band, through - times FROM
            (SELECT band, times, CAST(SUM(times) OVER (ORDER BY band) AS BIGINT) AS through FROM tallies WHERE board = $1) AS sums
            WHERE through > $2 ORDER BY band LIMIT 1";
        let found = if skipped == 0 {
            Some((0, 0))
        } else {
            query_as(find).bind(board).bind(skipped).fetch_optional(&self.pool).await?
        };
        let Some((band, before)): Option<(i64, i64)> = found else { return Ok(Vec::new()) };
        let read = "SELECT name, times.time_ms, kart FROM
            (SELECT player FROM times WHERE board = $1 AND time_ms >= $2 ORDER BY time_ms, set_at_ms, player LIMIT $3 OFFSET $4) AS page
            JOIN times ON times.board = $1 AND times.player = page.player JOIN players ON id = page.player
            ORDER BY times.time_ms, times.set_at_ms, times.player";
        let read = query_as(read).bind(board).bind(band * BAND_MS).bind(count as i64).bind(skipped - before);
        let row = |((name, time_ms, kart), place): ((String, i64, i64), u64)| Row {
            place,
            name: Name::new(&name),
            time_ms: time_ms as u32,
            kind: (kart as usize).min(KARTS.len() - 1),
        };
        Ok(read.fetch_all(&self.pool).await?.into_iter().zip(skipped as u64 + 1..).map(row).collect())
    }

    pub async fn place(&self, board: Board, name: &Name) -> Result<Option<u64>, sqlx::Error> {
        let (board, player) = (&board_key(board), &name.folded());
        let own = query_as("SELECT time_ms, set_at_ms FROM times WHERE board = $1 AND player = $2")
            .bind(board)
            .bind(player);
        let Some((time_ms, set_at_ms)): Option<(i64, i64)> = own.fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        let count = "SELECT COUNT(*) FROM times WHERE board = $1 AND time_ms BETWEEN $2 AND $3 AND (time_ms, set_at_ms, player) < ($3, $4, $5)";
        let count = query_scalar(count)
            .bind(board)
            .bind(time_ms / BAND_MS * BAND_MS)
            .bind(time_ms)
            .bind(set_at_ms)
            .bind(player);
        let in_band: i64 = count.fetch_one(&self.pool).await?;
        Ok(Some(self.before_band(board, time_ms / BAND_MS).await? + in_band as u64 + 1))
    }

    /// The top times, and those near a player's.
    pub async fn around(&self, board: Board, name: &Name) -> Result<Ranking, sqlx::Error> {
        let own_place = self.place(board, name).await?;
        let far_down = own_place.filter(|&place| place >= ROWS);
        let mut rows = self.rows(board, 1, if far_down.is_some() { TOP_ROWS } else { ROWS }).await?;
        if let Some(place) = far_down {
            rows.extend(self.rows(board, place - 2, ROWS - TOP_ROWS).await?);
        }
        Ok(Ranking { total: self.total(board).await?, rows, own_place })
    }

    pub async fn ghost(&self, board: Board, name: &Name) -> Result<Vec<u8>, Denial> {
        let read = query_scalar("SELECT replay FROM ghosts WHERE board = $1 AND player = $2")
            .bind(board_key(board))
            .bind(name.folded());
        read.fetch_optional(&self.pool).await?.ok_or(Denial::NoGhost)
    }
}
