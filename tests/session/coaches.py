from parlour.worker.client import CoachClient


class AbsentCoach(CoachClient):
    def __init__(self):
        super().__init__(post=None)

    def _request(self, request):
        pass
