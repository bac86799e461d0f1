"""What theatres with no missions share: players name their own objectives and turns, and enter VP.

A new one is an app that subclasses `theatre.FreeTheatre` and is named in the `THEATRES` setting.

    For                Extend or use
    its set-up         `brief.FreeBrief` and `models.FreeSetup`, joined by the theatre's `view`
    terms and routes   `terms.FreeKeeper` and `urls.free_routes`
    state and log      `play.FreeGame`, given with its happenings to `play.FreeReferee`
    the tracker        `tracker.START`, `SCORE`, `scoreboard` and `battle_rules`, beside its panels
    the map            `maps.PlainEditor` and `maps.Footprint`
    sheets             the blocks of `briefing`; `sheets.Binder`, `FreePrintForm` and `FreePrinter`
"""
