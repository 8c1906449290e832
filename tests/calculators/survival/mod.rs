mod answers;
mod decisions;
mod notation;
mod plain;
mod properties;
mod rank;
