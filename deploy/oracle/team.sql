-- Makes the account that owns a team's tables, and the team's two roles. Run it once, as an administrator, in the
-- pluggable database:
--
--     sqlplus system@host:1521/service @team.sql
--
-- The owner can read every planner's rows, so keep its password, and use it only to set up and upgrade the schema.

WHENEVER SQLERROR EXIT FAILURE
SET VERIFY OFF
ACCEPT schema CHAR DEFAULT almanac PROMPT 'Schema [almanac]: '
ACCEPT tablespace CHAR DEFAULT users PROMPT 'Tablespace, not SYSTEM [users]: '
ACCEPT password CHAR PROMPT 'Password for the schema: ' HIDE

CREATE USER &schema IDENTIFIED BY "&password" DEFAULT TABLESPACE &tablespace QUOTA UNLIMITED ON &tablespace;
GRANT CREATE SESSION, CREATE VIEW, RESOURCE, CTXAPP TO &schema;

-- Setting up the schema grants these roles its views, and never its tables.
CREATE ROLE &schema._planner;
CREATE ROLE &schema._policy_editor;
GRANT CREATE SESSION TO &schema._planner;

EXIT
