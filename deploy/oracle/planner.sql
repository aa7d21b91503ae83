-- Makes one planner's account. The login is the planner's identity, so two people must never share one.
--
--     sqlplus system@host:1521/service @planner.sql
--
-- To admit an account that exists already:  GRANT almanac_planner TO priya;
-- To let a planner edit the policy:         GRANT almanac_policy_editor TO priya;

WHENEVER SQLERROR EXIT FAILURE
SET VERIFY OFF
ACCEPT schema CHAR DEFAULT almanac PROMPT 'Schema [almanac]: '
ACCEPT planner CHAR PROMPT 'Planner: '
ACCEPT password CHAR PROMPT 'Password for the planner: ' HIDE

CREATE USER &planner IDENTIFIED BY "&password";
GRANT &schema._planner TO &planner;

EXIT
