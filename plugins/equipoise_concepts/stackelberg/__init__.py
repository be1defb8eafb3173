"""The best mixed strategy to commit to."""

import equipoise as eq


@eq.hookimpl
def equipoise_concepts() -> list[eq.LazyConcept]:
    summary = "The best mixed strategy to commit to, when the other player replies"
    return [eq.LazyConcept("stackelberg", summary, eq.lazy(f"{__name__}.concept:Stackelberg"))]


@eq.hookimpl
def equipoise_methods() -> list[eq.Method]:
    summary = "One exact linear program for each reply that could be best"
    return [eq.Method("reply-programs", summary, ("stackelberg",), eq.lazy(f"{__name__}.method:run"))]
