# For the repository that holds your rules: after each change, every scenario under scenarios/ is
# checked against the [[expect]] entries that you wrote in it.
#
# Copy this file to the same place in your repository, and set two of its variables for Actions:
#   KILLDICE_GIT_URL   where killdice can be cloned from
#   KILLDICE_GIT_TAG   the release's tag, or any branch
name: Balance

# Any change starts it, since a scenario's rules may be anywhere in the repository.
on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      KILLDICE_GIT_URL: ${{ vars.KILLDICE_GIT_URL }}
      KILLDICE_GIT_TAG: ${{ vars.KILLDICE_GIT_TAG }}
    steps:
      - uses: actions/checkout@v7

      - name: Fetch killdice and its libraries
        id: killdice
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git clone --depth 1 --branch "$KILLDICE_GIT_TAG" "$KILLDICE_GIT_URL" /opt/killdice
          /opt/killdice/scripts/setup build
          echo "commit=$(git -C /opt/killdice rev-parse HEAD)" >> "$GITHUB_OUTPUT"
          echo /opt/killdice/build >> "$GITHUB_PATH"

      - name: Keep the program between runs
        id: cache
        uses: actions/cache@v6
        with:
          path: /opt/killdice/build/killdice
          key: killdice-debian-12-${{ steps.killdice.outputs.commit }}

      - name: Build it
        if: steps.cache.outputs.cache-hit != 'true'
        working-directory: /opt/killdice
        run: |
          cmake -B build -G Ninja -DKILLDICE_TESTS=OFF -DKILLDICE_BENCHMARKS=OFF
          cmake --build build --target killdice

      # The seed is fixed, so the verdicts change only when your files or killdice do.
      - name: Check the balance
        run: |
          killdice check scenarios --junit balance.xml

      - name: Keep the verdicts
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: balance
          path: balance.xml
