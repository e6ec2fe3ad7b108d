from random import Random

import pytest
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode

from campaign.live.sockets import EXTENSIONS

ROW = b"panels\n" + Random(1).randbytes(1000).hex().encode()


def sizes(messages, **asked):
    """On the wire, to a client that asks for this and must read every one as it was sent."""
    browser = ClientPerMessageDeflateFactory(**asked)
    answer, ours = EXTENSIONS[0].process_request_params(browser.get_request_params(), [])
    theirs = browser.process_response_params(answer, [])
    frames = [ours.encode(Frame(Opcode.TEXT, message)) for message in messages]
    assert [theirs.decode(frame).data for frame in frames] == messages
    assert not {"encoder", "decoder"} & vars(ours).keys()
    return [len(frame.data) for frame in frames]


def test_a_message_refers_back_to_those_before_it_across_a_heartbeat():
    first, beat, again, _, after_a_long_one = sizes([ROW, b"beat\n", ROW + b"!", ROW[::-1] * 40, ROW[::-1]])
    assert (first > 1000, beat, again < 100, after_a_long_one < 100) == (True, 5, True, True)


@pytest.mark.parametrize("asked", [{"server_no_context_takeover": True}, {"server_max_window_bits": 9}])
def test_it_refers_back_no_further_than_the_browser_allows(asked):
    assert min(sizes([ROW, ROW], **asked)) > 1000
