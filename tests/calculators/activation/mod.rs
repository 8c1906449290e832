mod answers;
mod extremes;
mod notation;
mod plain;
mod properties;
