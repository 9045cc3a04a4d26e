"""An OpenAI-compatible server on loopback."""

import json
from contextlib import closing, contextmanager

from harvesting.loopback import Loopback, Reply

MODEL = "small-model"


@contextmanager
def mock_llm(answer, key=None):
    """`answer(text)` gives the model's JSON. The server has `settings`, the text for wenmai.toml, and `texts`."""

    def serve(request):
        if key and request.headers.get("Authorization") != f"Bearer {key}":
            return Reply({"error": {"message": f"Incorrect key {request.headers.get('Authorization')}"}}, 401)
        if request.path == "models":
            return {"object": "list", "data": [{"id": MODEL, "object": "model"}]}
        body = json.loads(request.body)
        assert request.path == "chat/completions" and body["response_format"]["json_schema"]["schema"]
        server.texts.append(body["messages"][-1]["content"])
        said = answer(server.texts[-1])
        message = {"role": "assistant", "content": said if isinstance(said, str) else json.dumps(said)}
        return {"object": "chat.completion", "choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}

    with closing(Loopback()) as server:
        server.services["v1"], server.texts = serve, []
        server.settings = f'\n[llm]\nurl = "{server.url}/v1"\nmodel = "{MODEL}"\n'
        yield server
        assert server.violations == []


def switch_on(project, server, extra=""):
    """Puts the server in the project's settings, in place of the commented section."""
    path = project.path / "wenmai.toml"
    path.write_text(path.read_text().replace("\n[llm]\n", server.settings + extra + "\n"))
