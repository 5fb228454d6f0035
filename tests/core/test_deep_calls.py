import resource

from core.deep_calls import with_room

TURNS = 300


def faults_of_a_loop_at_each_depth(depth):
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    for _ in range(TURNS):
        call_nothing()
    faults = resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before
    return [faults, *(faults_of_a_loop_at_each_depth(depth - 1) if depth else ())]


def call_nothing(a=1, b=2, c=3, d=4, e=5, f=6, g=7, h=8, i=9, j=10, k=11, m=12):
    """Its frame is larger than its caller's, so at some depth it is the first not to fit."""


def test_no_depth_makes_a_loop_fault_on_every_turn():
    assert max(with_room(faults_of_a_loop_at_each_depth, 400)) < TURNS
