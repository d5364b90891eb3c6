-- The same statements serve SQLite and PostgreSQL.

-- A name, folded, belongs to the key that first used it.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    public_key BYTEA NOT NULL
);

-- Each player's best on each board.
CREATE TABLE times (
    board TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players,
    time_ms BIGINT NOT NULL,
    set_at_ms BIGINT NOT NULL,
    kart BIGINT NOT NULL,
    PRIMARY KEY (board, player)
);
CREATE INDEX times_in_order ON times (board, time_ms, set_at_ms, player);

CREATE TABLE ghosts (
    board TEXT NOT NULL,
    player TEXT NOT NULL REFERENCES players,
    replay BYTEA NOT NULL,
    PRIMARY KEY (board, player)
);

-- How many times fall in each band of a board, so that finding a place does not count every row before it.
CREATE TABLE tallies (
    board TEXT NOT NULL,
    band BIGINT NOT NULL,
    times BIGINT NOT NULL,
    PRIMARY KEY (board, band)
);

-- What runs are known by, so that a copy is refused.
CREATE TABLE marks (
    board TEXT NOT NULL,
    mark BIGINT NOT NULL,
    player TEXT NOT NULL REFERENCES players,
    PRIMARY KEY (board, mark)
);
