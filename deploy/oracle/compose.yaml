# Oracle Database Free on this computer, to try a team's Almanac or to run its tests. docs/oracle.md has the steps.
services:
  oracle:
    # The slim tags lack Oracle Text.
    image: gvenzl/oracle-free:23
    environment:
      ORACLE_PASSWORD: ${ORACLE_PASSWORD:?Set ORACLE_PASSWORD to a password for SYSTEM}
    ports:
      - 127.0.0.1:1521:1521
    volumes:
      - data:/opt/oracle/oradata
      - .:/almanac:ro
    healthcheck:
      test: [CMD, healthcheck.sh]
      interval: 10s
      timeout: 5s
      retries: 60

volumes:
  data:
