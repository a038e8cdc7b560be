rehearse:
  scenarios:
    - name: main
      commands:
        - memo new launch
        - memo status --memo launch
        - memo draft summary --memo launch
        - memo status --memo launch
