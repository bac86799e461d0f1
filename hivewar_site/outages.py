from django.utils.deprecation import MiddlewareMixin


class ExplainOutages(MiddlewareMixin):
    pass
