//! Oracle's pure-Rust driver, which needs nothing installed.

use std::time::Duration;

use oracledb::{DB_TYPE_NUMBER, ErrorKind, ToDbValue};
use secrecy::ExposeSecret;

use super::Config;
use super::driver::{Cause, Connection, Failure, Outcome, PREFETCHED_ROWS, fetched, is_number};
use crate::seam::{Row, Value};

struct Thin(oracledb::Connection);

/// The address alone, with an alias looked up.
pub fn address(config: &Config) -> Outcome<oracledb::Config> {
    let mut address = oracledb::Config::default();
    if let Some(folder) = config.wallet.as_deref().map(|folder| folder.to_string_lossy()) {
        address = address.set_config_dir(&folder).set_wallet_location(folder);
    }
    address.set_connect_string(&config.connect_string).map_err(|error| Failure::new(Cause::BadAddress, error))
}

pub fn connect(config: &Config, timeout: Duration) -> Outcome<Box<dyn Connection>> {
    // The driver takes the process's provider, and rustls cannot pick one if the build holds two. An error only says
    // that one is installed already.
    let _ = rustls::crypto::aws_lc_rs::default_provider().install_default();
    let mut login = address(config)?
        .set_credentials(&config.user, config.password.expose_secret())
        .set_transport_connect_timeout(Some(config.timeouts.connect))
        .set_stmtcachesize(64);
    if let Some(password) = &config.wallet_password {
        login = login.set_wallet_password(password.expose_secret());
    }
    let connection = oracledb::connect(login).map_err(|error| match Failure::from(error) {
        // The handshake's faults arrive as faults of the stream.
        Failure { cause: Cause::Lost, detail } if detail.contains("certificate") => Failure::new(Cause::Wallet, detail),
        Failure { cause: Cause::Lost, detail } => Failure::new(Cause::Unreachable, detail),
        other => other,
    })?;
    connection.set_call_timeout(Some(timeout))?;
    Ok(Box::new(Thin(connection)))
}

impl Connection for Thin {
    fn driver(&self) -> &'static str {
        "thin"
    }

    fn release(&self) -> Outcome<String> {
        Ok(self.0.version()?.to_string())
    }

    fn execute(&self, sql: &str, rows: &[Vec<Value>]) -> Outcome<usize> {
        let numbers: Vec<bool> = (0..rows.first().map_or(0, Vec::len)).map(|at| is_number(rows, at)).collect();
        let binds: Vec<Vec<&dyn ToDbValue>> = rows
            .iter()
            .map(|row| row.iter().zip(&numbers).map(|(value, number)| bind(value, *number)).collect())
            .collect();
        let changed = match binds.as_slice() {
            [only] => self.0.execute(sql, only)?.rows_affected(),
            many => self.0.execute_batch(sql, &many.iter().map(Vec::as_slice).collect::<Vec<_>>()[..])?.rows_affected(),
        };
        Ok(changed as usize)
    }

    fn query(&self, sql: &str, binds: &[Value]) -> Outcome<Vec<Row>> {
        let statement =
            self.0.statement(sql)?.prefetch_rows(PREFETCHED_ROWS).fetch_array_size(PREFETCHED_ROWS).build()?;
        let cursor = statement.query(&binds.iter().map(|value| bind(value, false)).collect::<Vec<_>>())?;
        let numbers: Vec<bool> = cursor.columns().iter().map(|column| column.db_type() == DB_TYPE_NUMBER).collect();
        let values = |mut row: oracledb::Row| -> Outcome<Vec<Value>> {
            numbers.iter().enumerate().map(|(at, number)| Ok(fetched(row.take(at)?, *number))).collect()
        };
        cursor.map(|row| values(row?).map(Row)).collect()
    }

    fn commit(&self) -> Outcome<()> {
        Ok(self.0.commit()?)
    }

    fn rollback(&self) -> Outcome<()> {
        Ok(self.0.rollback()?)
    }
}

/// The driver itself sends a long string as LONG, after the other binds.
fn bind(value: &Value, is_number: bool) -> &dyn ToDbValue {
    match value {
        Value::Integer(number) => number,
        Value::Text(text) => text,
        Value::Null | Value::Vector(_) if is_number => &None::<i64>,
        Value::Null | Value::Vector(_) => &None::<&str>,
    }
}

impl From<oracledb::Error> for Failure {
    fn from(error: oracledb::Error) -> Self {
        use ErrorKind::*;
        let cause = match error.kind() {
            DbError(server) => Cause::Server(server.code() as u32),
            InvalidServiceName(..) | InvalidSid(..) => Cause::Server(12514),
            NoCredentials => Cause::Server(1017),
            ListenerRefusedConnection(..) | UnexpectedRefuse(_) => Cause::Unreachable,
            ServerVersionNotSupported => Cause::OldServer,
            CallTimeoutExceeded => Cause::TimedOut,
            DeadConnection | NotConnected | StreamOperation | UnableToRecover | LockPoisoned => Cause::Lost,
            PemFileOperation | TlsOperation => Cause::Wallet,
            WalletPasswordMissingOrInvalid(..) | WalletPrivateKeyInvalid(_) | WalletUnreadable(_) => Cause::Wallet,
            _ => Cause::Other,
        };
        Self::new(cause, error)
    }
}
