version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, misspell, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      # A rule names the packages of this module that a layer may import. docs/architecture.md has the layers.
      rules:
        leaves:
          <<: &layer {list-mode: lax, deny: [{pkg: rensa, desc: it is not among the imports of this layer}]}
          files: ["${config-path}/internal/beam/**", "${config-path}/internal/ref/**", "${config-path}/internal/files/**",
            "${config-path}/internal/testenv/**", "${config-path}/internal/loopback/**", "${config-path}/*.go",
            "${config-path}/internal/player/odds/**", "${config-path}/internal/learn/neural/**", "!$test"]
        kernel:
          <<: *layer
          files: ["${config-path}/internal/kernel/**", "!$test"]
          allow: [rensa/internal/kernel]
        store:
          <<: *layer
          files: ["${config-path}/internal/store/**", "!$test"]
          allow: [rensa/internal/files]
        plumbing:
          <<: *layer
          files: ["${config-path}/internal/cli/**", "${config-path}/internal/tune/*.go", "!$test"]
          allow: [rensa/internal/files, rensa/internal/store]
        board:
          <<: *layer
          files: ["${config-path}/board/**", "!$test"]
          allow: [rensa/internal/kernel]
        game:
          <<: *layer
          files: ["${config-path}/game/**", "!$test"]
          allow: [rensa/board]
        on-fields:
          <<: *layer
          files: ["${config-path}/internal/network/**", "${config-path}/internal/polish/**", "!$test"]
          allow: [rensa/board, rensa/internal/kernel, rensa/internal/beam]
        eval:
          <<: *layer
          files: ["${config-path}/eval/**", "!$test"]
          allow: [rensa/board, rensa/internal/kernel, rensa/internal/network]
        runner:
          <<: *layer
          files: ["${config-path}/runner/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/internal/files]
        search:
          <<: *layer
          files: ["${config-path}/internal/player/search/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/eval, rensa/internal/kernel, rensa/internal/beam, rensa/internal/polish]
        on-search:
          <<: *layer
          files: ["${config-path}/internal/player/classic/**", "${config-path}/internal/player/opponent/**",
            "${config-path}/internal/player/chance/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/eval, rensa/internal/beam, rensa/internal/player/search, rensa/internal/player/odds]
        duel:
          <<: *layer
          files: ["${config-path}/internal/player/duel/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/internal/kernel, rensa/internal/network, rensa/internal/player/search,
            rensa/internal/player/odds, rensa/internal/player/chance, rensa/internal/player/opponent]
        lesson:
          <<: *layer
          files: ["${config-path}/internal/player/lesson/**", "!$test"]
          allow: [rensa/game, rensa/internal/beam, rensa/internal/player/search, rensa/internal/player/odds, rensa/internal/player/opponent,
            rensa/internal/player/duel]
        champion:
          <<: *layer
          files: ["${config-path}/internal/player/champion/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/eval, rensa/internal/player/search, rensa/internal/player/opponent,
            rensa/internal/player/duel, rensa/internal/player/lesson]
        ai:
          <<: *layer
          files: ["${config-path}/ai/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/eval, rensa/internal/player/search, rensa/internal/player/classic,
            rensa/internal/player/opponent, rensa/internal/player/duel, rensa/internal/player/champion, rensa/internal/player/odds]
        playertest:
          <<: *layer
          files: ["${config-path}/internal/player/playertest/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/eval, rensa/ai, rensa/internal/player/search]
        bench:
          <<: *layer
          files: ["${config-path}/bench/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/eval, rensa/ai, rensa/internal/beam]
        config:
          <<: *layer
          files: ["${config-path}/internal/config/**", "!$test"]
          allow: [rensa/eval, rensa/ai, rensa/internal/files]
        record:
          <<: *layer
          files: ["${config-path}/internal/record/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/runner, rensa/internal/files, rensa/internal/store]
        builder:
          <<: *layer
          files: ["${config-path}/internal/learn/builder/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/eval, rensa/internal/kernel, rensa/internal/network, rensa/internal/beam,
            rensa/internal/files, rensa/internal/store]
        learn-duel:
          <<: *layer
          files: ["${config-path}/internal/learn/duel/**", "!$test"]
          allow: [rensa$, rensa/board, rensa/game, rensa/ai, rensa/internal/beam, rensa/internal/store, rensa/internal/player/search,
            rensa/internal/player/chance, rensa/internal/player/odds]
        league:
          <<: *layer
          files: ["${config-path}/internal/learn/league/**", "!$test"]
          allow: [rensa$, rensa/game, rensa/ai, rensa/internal/beam, rensa/internal/files, rensa/internal/store, rensa/internal/record,
            rensa/internal/arena, rensa/internal/player/odds, rensa/internal/player/duel, rensa/internal/player/lesson,
            rensa/internal/player/search, rensa/internal/learn/neural, rensa/internal/learn/duel]
        analysis:
          <<: *layer
          files: ["${config-path}/internal/analysis/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/internal/beam, rensa/internal/record, rensa/internal/player/search,
            rensa/internal/player/chance]
        puzzles:
          <<: *layer
          files: ["${config-path}/internal/puzzles/**", "!$test"]
          allow: [rensa/internal/beam, rensa/internal/files, rensa/internal/store, rensa/internal/loopback, rensa/internal/tune$]
        arena:
          <<: *layer
          files: ["${config-path}/internal/arena/**", "!$test"]
          allow: [rensa$, rensa/board, rensa/game, rensa/ai, rensa/runner, rensa/internal/beam, rensa/internal/files, rensa/internal/store,
            rensa/internal/config, rensa/internal/record, rensa/internal/player/lesson]
        on-arena:
          <<: *layer
          files: ["${config-path}/internal/cluster/**", "${config-path}/internal/submission/**", "${config-path}/internal/tune/coach/**",
            "!$test"]
          allow: [rensa$, rensa/game, rensa/ai, rensa/internal/beam, rensa/internal/files, rensa/internal/store, rensa/internal/config,
            rensa/internal/record, rensa/internal/arena, rensa/internal/tune$]
        viewer:
          <<: *layer
          files: ["${config-path}/internal/viewer/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/runner, rensa/internal/files, rensa/internal/record, rensa/internal/arena,
            rensa/internal/tune, rensa/internal/puzzles, rensa/internal/analysis, rensa/internal/learn/league]
        server:
          <<: *layer
          files: ["${config-path}/internal/server/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/ai, rensa/internal/files, rensa/internal/store, rensa/internal/loopback, rensa/internal/record,
            rensa/internal/arena, rensa/internal/tune, rensa/internal/analysis, rensa/internal/viewer]
          deny: [{pkg: rensa, desc: it is not among the imports of this layer}, {pkg: os/exec, desc: a request starts no program}]
        bot:
          <<: *layer
          files: ["${config-path}/cmd/rensa-bot/**", "!$test"]
          allow: [rensa/ai, rensa/runner, rensa/internal/config, rensa/internal/files]
        examples:
          <<: *layer
          files: ["${config-path}/examples/**", "!$test"]
          allow: [rensa/board, rensa/game, rensa/eval, rensa/ai, rensa/runner, rensa/bench]
        command:
          <<: *layer
          files: ["${config-path}/cmd/rensa/**", "!$test"]
          allow: [rensa$, rensa/board, rensa/game, rensa/eval, rensa/ai, rensa/runner, rensa/bench, rensa/internal/files,
            rensa/internal/store, rensa/internal/cli, rensa/internal/config, rensa/internal/record, rensa/internal/arena,
            rensa/internal/cluster, rensa/internal/submission, rensa/internal/tune, rensa/internal/learn, rensa/internal/puzzles,
            rensa/internal/analysis, rensa/internal/viewer, rensa/internal/loopback, rensa/internal/server]
        unplaced:
          list-mode: lax
          files:
            - "!$test"
            - $all
            - "!${config-path}/*.go"
            - "!${config-path}/{ai,bench,board,eval,examples,game,runner,cmd/rensa,cmd/rensa-bot}/**"
            - "!${config-path}/internal/{analysis,arena,beam,cli,cluster,config,files,kernel,loopback,network,polish,puzzles,record,ref,server,store,submission,testenv,viewer}/**"
            - "!${config-path}/internal/{learn/builder,learn/duel,learn/league,learn/neural,tune/coach}/**"
            - "!${config-path}/internal/player/{champion,chance,classic,duel,lesson,odds,opponent,playertest,search}/**"
            - "!${config-path}/internal/tune/*.go"
          deny: [{pkg: rensa, desc: a new package needs a rule of its own in .golangci.yml}]
        no-io:
          list-mode: lax
          files: ["${config-path}/{board,game,eval,ai}/**", "${config-path}/internal/{player,kernel,beam,network,polish}/**",
            "!${config-path}/internal/kernel/gen/**", "!$test"]
          deny:
            - {pkg: os, desc: &no-io "the core touches no file, flag or stream"}
            - {pkg: io/fs, desc: *no-io}
            - {pkg: flag, desc: *no-io}
            - {pkg: log, desc: *no-io}
            - {pkg: net, desc: *no-io}
            - {pkg: syscall, desc: *no-io}
        no-flags:
          list-mode: lax
          files: [$all, "!${config-path}/cmd/**", "!${config-path}/internal/cli/**"]
          deny: [{pkg: github.com/spf13, desc: flags belong to cmd/rensa and internal/cli}]
formatters:
  enable: [gofmt]
