# The lines on which nextline's own commands end. .ci/run holds them to nextline.snap.
rehearse:
  env: { XDG_CACHE_HOME: $PROJECT/cache }
  scenarios:
    - name: see
      commands:
        - cd ../.. && nextline analyze transcripts/review-before
        - cd ../.. && nextline analyze transcripts/review-after
        - cd ../.. && nextline audit examples/audit
        - cd ../.. && nextline compare transcripts/review-after transcripts/review-before
    - name: gate
      setup: git init -q memo && cp ../../examples/gate/*.js* ../../examples/gate/nextline.yaml memo
      commands:
        - cd memo && nextline rehearse
        - cd memo && nextline rehearse --update-snapshot
        - cd memo && sed -i.old s/draft/write/ memo.js && nextline rehearse || true
