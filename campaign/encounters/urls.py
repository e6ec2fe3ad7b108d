from django.urls import URLPattern, URLResolver, include, path

from campaign.encounters.views import directing, playing, reading

one_fighter = [
    path("", directing.correct, name="fight-correct"),
    path("act/", playing.act, name="fight-act"),
    path("preview/", playing.preview, name="fight-preview"),
    path("plan/", playing.plan, name="fight-plan"),
    path("move/", playing.move, name="fight-move"),
    path("hide/", directing.hide, name="fight-hide"),
    path("remove/", directing.remove, name="fight-remove"),
]

one_fight: list[URLPattern | URLResolver] = [
    path("", reading.page, name="fight-page"),
    path("stream/", reading.stream, name="fight-stream"),
    path("log/", reading.whole_log, name="fight-log"),
    path("map/<slug:picture>/", reading.map_picture, name="fight-map"),
    path("answer/", playing.answer, name="fight-answer"),
    path("advance/", playing.advance, name="fight-advance"),
    path("tend/", playing.tend, name="fight-tend"),
    path("defaults/", playing.run_defaults, name="fight-defaults"),
    path("undo/", playing.undo, name="fight-undo"),
    path("foes/", directing.add_foes, name="fight-foes"),
    path("characters/", directing.add_characters, name="fight-characters"),
    path("settings/", directing.settings, name="fight-settings"),
    path("situation/", directing.situation, name="fight-situation"),
    path("skip/", directing.skip, name="fight-skip"),
    path("end/", directing.end, name="fight-end"),
    path("discard/", directing.discard, name="fight-discard"),
    path("fighters/<slug:fighter>/", include(one_fighter)),
]

urlpatterns = [
    path("fight/", reading.current, name="fight"),
    path("fights/", reading.fights, name="fights"),
    path("fights/stream/", reading.fights_stream, name="fights-stream"),
    path("fights/new/", directing.new, name="fight-new"),
    path("fights/<slug:fight>/", include(one_fight)),
]
