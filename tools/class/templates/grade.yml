# Grades each lab in work/ at every push, on the emulated device.
name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    container: debian:13 # as root, so the launcher installs what it needs
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Grade
        shell: bash
        run: |
          mkdir -p out
          status=0
          for folder in labs/*; do
            lab=${folder#labs/}
            [[ -d work/$lab ]] || continue
            bash renderbook grade "$lab" --json "out/$lab.json" || status=1
          done
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: grades
          path: out/
          if-no-files-found: ignore
