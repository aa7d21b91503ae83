name: Oracle

on:
  push:
    branches: [main]
  pull_request:
    paths: [src-tauri/crates/**, tests/store/**, deploy/oracle/**, Cargo.lock, .github/workflows/oracle.yml]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  store:
    name: The store's suite on Oracle Free (${{ matrix.driver }})
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        driver: [thin, instant_client]
    env:
      ALMANAC_TEST_ORACLE: localhost:1521/FREEPDB1
      ALMANAC_TEST_ORACLE_DRIVER: ${{ matrix.driver }}
    steps:
      - uses: actions/checkout@v4
      - name: Start Oracle, with a password for this run
        run: |
          password="A$(openssl rand -hex 12)"
          echo "::add-mask::$password"
          echo "ALMANAC_TEST_ORACLE_PASSWORD=$password" >> "$GITHUB_ENV"
          ORACLE_PASSWORD="$password" docker compose -f deploy/oracle/compose.yaml up --wait
      - name: Install H2
        run: sudo apt-get update && sudo apt-get install -y libh2-java default-jdk-headless
      - name: Install Instant Client
        if: matrix.driver == 'instant_client'
        run: |
          sudo apt-get install -y libaio1t64
          curl -fsSLo "$RUNNER_TEMP/client.zip" \
            https://download.oracle.com/otn_software/linux/instantclient/instantclient-basiclite-linuxx64.zip
          unzip -q "$RUNNER_TEMP/client.zip" -d "$RUNNER_TEMP"
          client=$(echo "$RUNNER_TEMP"/instantclient_*)
          ln -s /usr/lib/x86_64-linux-gnu/libaio.so.1t64 "$client/libaio.so.1"
          echo "LD_LIBRARY_PATH=$client" >> "$GITHUB_ENV"
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable test --locked -p almanac-store --test store -- --test-threads 2
