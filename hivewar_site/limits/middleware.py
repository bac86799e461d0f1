from django.utils.deprecation import MiddlewareMixin


class RefusePastLimits(MiddlewareMixin):
    pass
