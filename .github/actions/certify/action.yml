name: Certify an ActionNet port
description: Builds the ActionNet conformance kit, and holds a port to its golden vectors. For Linux and macOS runners.

# A variable that is not set gives an empty input, so "-" stands for one that is left out.
inputs:
  port:
    description: The command that starts the port's adapter. Bash reads it. Leave it out with `answers`, or to have the kit only built.
    default: "-"
  answers:
    description: A file of answers from a port that ran elsewhere, such as on Windows.
    default: "-"
  layers:
    description: The layers to certify, between spaces or commas. By default the core ones, and any others that the port claims.
    default: ""
  vectors:
    description: A folder of your own vectors, in place of the suite.
    default: "-"
  known-failures:
    description: A file of the cases that are expected not to pass.
    default: ""
  name:
    description: Of the reports, which are NAME.json, NAME.xml and NAME.html in the folder actionnet-reports.
    default: report

outputs:
  certified:
    description: true or false.
    value: ${{ steps.certify.outputs.certified }}

runs:
  using: composite
  steps:
    - id: kit
      shell: bash
      run: '"$GITHUB_ACTION_PATH/kit" name'
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.kit.outputs.prefix }}
        key: ${{ steps.kit.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/kit" install'
    # Now, since the job may be about to fail.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.kit.outputs.prefix }}
        key: ${{ steps.kit.outputs.key }}
    - id: certify
      shell: bash
      env:
        PORT_COMMAND: ${{ inputs.port }}
        ANSWERS: ${{ inputs.answers }}
        LAYERS: ${{ inputs.layers }}
        VECTORS: ${{ inputs.vectors }}
        KNOWN_FAILURES: ${{ inputs.known-failures }}
        REPORT_NAME: ${{ inputs.name }}
      run: '"$GITHUB_ACTION_PATH/certify"'
