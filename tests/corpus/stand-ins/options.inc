; The options that the tests look at. `keep` is the including script's.
        keep g[0xa9cb]          ; which of saving and loading ask first
        keep g[0xa9d0]          ; a still picture in place of Live2D
        keep g[0xa9de]          ; outlined text
        keep g[0xa9df]          ; the opacity of the message window
