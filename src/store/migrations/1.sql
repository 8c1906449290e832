CREATE TABLE saved_line (
    scope TEXT NOT NULL CHECK (scope IN ('user', 'server')),
    owner INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (scope, owner, game, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE server_default (
    server INTEGER NOT NULL,
    game TEXT NOT NULL,
    option TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (server, game, option)
) STRICT, WITHOUT ROWID;
