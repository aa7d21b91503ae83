//! An Oracle server as one login sees it. Every operation blocks, for no longer than its timeouts.

use std::sync::Arc;

use almanac_domain::{Error, ErrorCode, Result, UserId};
use serde::Serialize;

use super::database::Oracle;
use super::driver::{Connector, Drivers, Outcome};
use super::link::Link;
use super::pool::Pool;
use super::schema::{self, LOGIN};
use super::{Config, SchemaState, VectorIndex};
use crate::Store;

pub struct Server {
    pub(super) pool: Arc<Pool>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ServerReport {
    pub driver: &'static str,
    pub release: String,
    pub planner: UserId,
    pub schema: SchemaState,
    /// Only the owner can set the schema up, and it can read every planner's rows.
    pub owns_schema: bool,
    pub may_edit_policy: bool,
}

impl Server {
    /// Checks `config`, and does not connect yet.
    pub fn new(config: Config) -> Result<Self> {
        Self::through(config, Arc::new(Drivers))
    }

    /// The same, with another driver.
    pub fn through(config: Config, connector: Arc<dyn Connector>) -> Result<Self> {
        config.validate()?;
        Ok(Self { pool: Arc::new(Pool::new(config, connector)) })
    }

    /// Logs in and looks around, changing nothing.
    pub fn test_connection(&self) -> Result<ServerReport> {
        let config = &self.pool.config;
        self.pool.forget_idle();
        let link = self.explained(self.pool.take())?;
        let sql = format!("SELECT {LOGIN}, SYS_CONTEXT('SYS_SESSION_ROLES', '{}') FROM dual", config.editor_role());
        let row = self.explained(link.query(&sql, vec![]))?.pop().ok_or_else(|| Error::internal("no login"))?;
        let planner = UserId::parse(&row.text(0))?;
        let owns_schema = planner.as_str().eq_ignore_ascii_case(&config.schema);
        let report = ServerReport {
            driver: link.driver,
            release: link.release.clone(),
            planner,
            schema: self.explained(schema::state(&link))?,
            owns_schema,
            may_edit_policy: owns_schema || row.text(1) == "TRUE",
        };
        self.pool.give_back(link);
        Ok(report)
    }

    /// Refuses a schema that is not this Almanac's own version.
    pub fn open(&self) -> Result<Store> {
        let ServerReport { planner, schema, .. } = self.test_connection()?;
        schema.obstacle(&self.pool.config).map_or(Ok(()), Err)?;
        let link = self.explained(self.pool.take())?;
        self.explained(link.run("DELETE FROM receipts WHERE made_on < SYSDATE - 7").and_then(|()| link.commit()))?;
        self.pool.give_back(link);
        Ok(Store { database: Arc::new(Oracle::new(Arc::clone(&self.pool), planner.clone())), login: Some(planner) })
    }

    /// Creates the schema, or brings it up to date. It can be run again at any time, and only by the schema's owner.
    pub fn upgrade_schema(&self) -> Result<()> {
        self.explained(schema::upgrade(&self.owners_link()?, &self.pool.config))
    }

    /// Replaces the vector index. If that fails there is none, and search still works.
    pub fn set_vector_index(&self, index: VectorIndex) -> Result<()> {
        self.explained(schema::set_vector_index(&self.owners_link()?, index))
    }

    fn owners_link(&self) -> Result<Link> {
        let (report, config) = (self.test_connection()?, &self.pool.config);
        if let Some(obstacle) = report.schema.obstacle(config).filter(|_| report.schema == SchemaState::Newer) {
            return Err(obstacle);
        }
        if !report.owns_schema {
            let message = format!("Only the schema's owner can change it. Log in as {}.", config.schema);
            return Err(Error::new(ErrorCode::Forbidden, message));
        }
        let link = self.explained(self.pool.connect(config.timeouts.setup))?;
        self.explained(link.enter_schema(config)).map(|()| link)
    }

    pub(super) fn explained<T>(&self, outcome: Outcome<T>) -> Result<T> {
        outcome.map_err(|failure| failure.explain(&self.pool.config))
    }
}
