name: Check

# A pull request's code runs here, so it gets no secret and cannot write.
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Show what would move
        run: python3 build.py diff --markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Recompute and verify everything
        if: ${{ !cancelled() }}
        run: python3 build.py build --check
